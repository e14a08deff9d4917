capuchin_layer(oracle
  SOURCES
    choices.cpp
    crash_oracle.cpp
    effect_oracle.cpp
    effect_words.cpp
    groups.cpp
    layout.cpp
    loss_oracle.cpp
    tree_edit.cpp
  LINKS capuchin_model)
