find_package(absl REQUIRED)

capuchin_layer(dex
  SOURCES
    class_def.cpp
    code.cpp
    code_item.cpp
    descriptor.cpp
    dex_file.cpp
    files.cpp
    hierarchy.cpp
    instruction.cpp
    opcodes.cpp
    source_map.cpp
    supertypes.cpp
    value.cpp
  LINKS capuchin_base absl::flat_hash_map absl::inlined_vector)
# Abseil's containers check themselves at every step otherwise.
target_compile_definitions(capuchin_dex PUBLIC NDEBUG)
# GCC takes their unused storage for uninitialised values.
target_compile_options(capuchin_dex PUBLIC $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
