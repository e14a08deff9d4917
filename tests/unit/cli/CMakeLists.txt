capuchin_test(cli
  SOURCES
    commands_test.cpp
    doctor_test.cpp
    inspect_test.cpp
    run_level_test.cpp
  LINKS capuchin_cli test_apk)
