capuchin_layer(oracle
  SOURCES
    choices.cpp
    crash_oracle.cpp
    effect_oracle.cpp
    effect_words.cpp
    groups.cpp
    layout.cpp
    loss_oracle.cpp
    rare_input.cpp
    severity.cpp
    tree_edit.cpp
    wall_oracle.cpp
    wall_signs.cpp
  LINKS capuchin_model)
