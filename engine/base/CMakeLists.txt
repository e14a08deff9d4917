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
  LINKS fmt::fmt ${XXHASH_LIBRARY} OpenSSL::Crypto Threads::Threads)
