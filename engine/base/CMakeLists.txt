find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_library(XXHASH_LIBRARY xxhash REQUIRED)

capuchin_layer(base
  SOURCES
    capacity.cpp
    file.cpp
    hash.cpp
    loopback.cpp
    process.cpp
    text.cpp
    version.cpp
  LINKS fmt::fmt ${XXHASH_LIBRARY} OpenSSL::Crypto Threads::Threads)
set_source_files_properties(version.cpp PROPERTIES
  COMPILE_DEFINITIONS CAPUCHIN_VERSION="${PROJECT_VERSION}")
