capuchin_layer(model
  SOURCES
    app_code.cpp
    faithful.cpp
    screen.cpp
    selector.cpp
    touch.cpp
  LINKS capuchin_base)
