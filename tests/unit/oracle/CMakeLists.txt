capuchin_test(oracle
  SOURCES
    crash_oracle_test.cpp
    effect_oracle_test.cpp
    loss_oracle_test.cpp
    severity_test.cpp
    tree_edit_test.cpp
    wall_oracle_test.cpp
  LINKS capuchin_oracle)
