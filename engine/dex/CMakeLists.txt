find_package(absl REQUIRED)

capuchin_layer(dex LINKS capuchin_base absl::flat_hash_map absl::inlined_vector)
# Abseil's containers check themselves at every step otherwise.
target_compile_definitions(capuchin_dex PUBLIC NDEBUG)
# GCC takes their unused storage for uninitialised values.
target_compile_options(capuchin_dex PUBLIC $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
