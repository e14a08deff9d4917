capuchin_test(explore
  SOURCES
    strategy_test.cpp
    text_values_test.cpp
  LINKS capuchin_explore fake_device)
