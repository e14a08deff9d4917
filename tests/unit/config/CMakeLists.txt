capuchin_test(config
  SOURCES
    config_test.cpp
  LINKS capuchin_config)
