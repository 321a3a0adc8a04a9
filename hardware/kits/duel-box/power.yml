# Written by `make hardware`.
options: {color_mode: full, fontname: Arial, bgcolor_connector: '#F3F0E8'}
tweak:
  override:
    graph: {ranksep: '1.2', pad: '0.2'}
connectors:
  Pi:
    pins: [1, 6]
    pinlabels: [3V3, GND]
    show_pincount: false
  Breadboard:
    pins: [+ rail, '- rail']
    notes: its power rails
    show_pincount: false
  TCA9548A:
    pins: [VIN, RST, GND, A0, A1, A2]
    notes: I2C switch at 0x70
    show_pincount: false
  table screen:
    pins: [VCC, GND]
    notes: 2.42 inch SSD1309 at 0x3C
    show_pincount: false
  north screen:
    pins: [VCC, GND]
    notes: 1.3 inch SH1106 at 0x3C
    show_pincount: false
  south screen:
    pins: [VCC, GND]
    notes: 1.3 inch SH1106 at 0x3C
    show_pincount: false
cables:
  W1:
    category: bundle
    colors: [RD, BK]
    show_name: false
    show_wirecount: false
  W2:
    category: bundle
    colors: [RD, RD, BK, BK, BK, BK]
    show_name: false
    show_wirecount: false
  W3:
    category: bundle
    colors: [RD, BK]
    show_name: false
    show_wirecount: false
  W4:
    category: bundle
    colors: [RD, BK]
    show_name: false
    show_wirecount: false
  W5:
    category: bundle
    colors: [RD, BK]
    show_name: false
    show_wirecount: false
connections:
- - Pi: [1, 6]
  - W1: [1, 2]
  - Breadboard: [+ rail, '- rail']
- - Breadboard: [+ rail, + rail, '- rail', '- rail', '- rail', '- rail']
  - W2: [1, 2, 3, 4, 5, 6]
  - TCA9548A: [VIN, RST, GND, A0, A1, A2]
- - Breadboard: [+ rail, '- rail']
  - W3: [1, 2]
  - table screen: [VCC, GND]
- - Breadboard: [+ rail, '- rail']
  - W4: [1, 2]
  - north screen: [VCC, GND]
- - Breadboard: [+ rail, '- rail']
  - W5: [1, 2]
  - south screen: [VCC, GND]
