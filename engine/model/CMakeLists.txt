capuchin_layer(model
  SOURCES
    app_code.cpp
    selector.cpp
    touch.cpp
  LINKS capuchin_base)
