new EventSource("/live").onmessage = (event) => {
  document.getElementById("live").innerHTML = JSON.parse(event.data);
};
