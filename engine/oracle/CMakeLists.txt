capuchin_layer(oracle
  SOURCES
    crash_oracle.cpp
  LINKS capuchin_model)
