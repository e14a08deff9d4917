capuchin_test(oracle
  SOURCES
    crash_oracle_test.cpp
    effect_oracle_test.cpp
    loss_oracle_test.cpp
    tree_edit_test.cpp
  LINKS capuchin_oracle)
