capuchin_test(model
  SOURCES
    app_code_test.cpp
    appearance_test.cpp
    coverage_test.cpp
    secrets_test.cpp
    selector_test.cpp
  LINKS capuchin_model)
