# Written by `make hardware`.
options: {color_mode: full, fontname: Arial, bgcolor_connector: '#F3F0E8'}
tweak:
  override:
    graph: {ranksep: '1.2', pad: '0.2'}
connectors:
  Pi:
    pins: [29, 31, 33, 35, 37, 39, 11, 13, 15, 16, 18, 20, 22, 32, 36, 38, 40, 34]
    pinlabels: [GPIO5, GPIO6, GPIO13, GPIO19, GPIO26, GND, GPIO17, GPIO27, GPIO22, GPIO23, GPIO24, GND,
      GPIO25, GPIO12, GPIO16, GPIO20, GPIO21, GND]
    show_pincount: false
  table keys:
    pins: [top-left, top-right, bottom-left, bottom-right, back, common]
    notes: 'common joins the other

      leg of all five keys'
    show_pincount: false
  north keys:
    pins: [top-left, top-right, bottom-left, bottom-right, back, common]
    notes: 'common joins the other

      leg of all five keys'
    show_pincount: false
  south keys:
    pins: [top-left, top-right, bottom-left, bottom-right, back, common]
    notes: 'common joins the other

      leg of all five keys'
    show_pincount: false
cables:
  W1:
    category: bundle
    colors: [GN, OG, VT, BN, GY, BK]
    show_name: false
    show_wirecount: false
  W2:
    category: bundle
    colors: [GN, OG, VT, BN, GY, BK]
    show_name: false
    show_wirecount: false
  W3:
    category: bundle
    colors: [GN, OG, VT, BN, GY, BK]
    show_name: false
    show_wirecount: false
connections:
- - Pi: [29, 31, 33, 35, 37, 39]
  - W1: [1, 2, 3, 4, 5, 6]
  - table keys: [top-left, top-right, bottom-left, bottom-right, back, common]
- - Pi: [11, 13, 15, 16, 18, 20]
  - W2: [1, 2, 3, 4, 5, 6]
  - north keys: [top-left, top-right, bottom-left, bottom-right, back, common]
- - Pi: [22, 32, 36, 38, 40, 34]
  - W3: [1, 2, 3, 4, 5, 6]
  - south keys: [top-left, top-right, bottom-left, bottom-right, back, common]
