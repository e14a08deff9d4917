find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)

if(LINUX)
  find_library(SECCOMP_LIBRARY seccomp REQUIRED)
endif()

capuchin_protocol(worker)

capuchin_layer(device LINKS capuchin_blame capuchin_formats capuchin_internet capuchin_package capuchin_protocol_worker PNG::PNG pugixml::pugixml ${SECCOMP_LIBRARY})
