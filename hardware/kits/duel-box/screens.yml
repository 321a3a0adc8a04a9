# Written by `make hardware`.
options: {color_mode: full, fontname: Arial, bgcolor_connector: '#F3F0E8'}
tweak:
  override:
    graph: {ranksep: '1.2', pad: '0.2'}
connectors:
  Pi:
    pins: [3, 5]
    pinlabels: [GPIO2, GPIO3]
    show_pincount: false
  TCA9548A:
    pins: [SDA, SCL, SD0, SC0, SD1, SC1, SD2, SC2]
    notes: I2C switch at 0x70
    show_pincount: false
  table screen:
    pins: [SDA, SCL]
    notes: 2.42 inch SSD1309 at 0x3C
    show_pincount: false
  north screen:
    pins: [SDA, SCL]
    notes: 1.3 inch SH1106 at 0x3C
    show_pincount: false
  south screen:
    pins: [SDA, SCL]
    notes: 1.3 inch SH1106 at 0x3C
    show_pincount: false
cables:
  W1:
    category: bundle
    colors: [BU, YE]
    show_name: false
    show_wirecount: false
  W2:
    category: bundle
    colors: [BU, YE]
    show_name: false
    show_wirecount: false
  W3:
    category: bundle
    colors: [BU, YE]
    show_name: false
    show_wirecount: false
  W4:
    category: bundle
    colors: [BU, YE]
    show_name: false
    show_wirecount: false
connections:
- - Pi: [3, 5]
  - W1: [1, 2]
  - TCA9548A: [SDA, SCL]
- - TCA9548A: [SD0, SC0]
  - W2: [1, 2]
  - table screen: [SDA, SCL]
- - TCA9548A: [SD1, SC1]
  - W3: [1, 2]
  - north screen: [SDA, SCL]
- - TCA9548A: [SD2, SC2]
  - W4: [1, 2]
  - south screen: [SDA, SCL]
