find_library(RE2_LIBRARY re2 REQUIRED)

capuchin_layer(model
  SOURCES
    app_code.cpp
    appearance.cpp
    call.cpp
    coverage.cpp
    covered_files.cpp
    faithful.cpp
    generated_code.cpp
    intent.cpp
    own_methods.cpp
    pattern.cpp
    porting.cpp
    rows.cpp
    screen.cpp
    screen_pattern.cpp
    secrets.cpp
    selector.cpp
    spellings.cpp
    touch.cpp
  LINKS capuchin_base ${RE2_LIBRARY})
