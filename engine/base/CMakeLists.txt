find_package(OpenSSL REQUIRED COMPONENTS Crypto)

capuchin_layer(base
  SOURCES
    file.cpp
    hash.cpp
  LINKS fmt::fmt OpenSSL::Crypto Threads::Threads)
