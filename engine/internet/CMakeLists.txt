find_package(Boost REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS SSL)
find_package(PNG REQUIRED)
find_library(NGHTTP2_LIBRARY nghttp2 REQUIRED)
find_library(WSLAY_LIBRARY wslay REQUIRED)

capuchin_protocol(firestore)

capuchin_layer(internet LINKS capuchin_model capuchin_protocol_firestore Boost::headers
               nlohmann_json::nlohmann_json OpenSSL::SSL PNG::PNG ${NGHTTP2_LIBRARY} ${WSLAY_LIBRARY})
