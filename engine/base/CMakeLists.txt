find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(absl REQUIRED)
find_library(XXHASH_LIBRARY xxhash REQUIRED)

capuchin_layer(base LINKS absl::strings fmt::fmt ${XXHASH_LIBRARY} OpenSSL::Crypto Threads::Threads)
set_source_files_properties(version.cpp PROPERTIES
  COMPILE_DEFINITIONS CAPUCHIN_VERSION="${PROJECT_VERSION}")
