capuchin_layer(dex
  SOURCES
    class_def.cpp
    code.cpp
    code_item.cpp
    descriptor.cpp
    dex_file.cpp
    hierarchy.cpp
    instruction.cpp
    opcodes.cpp
    value.cpp
  LINKS capuchin_base)
