find_package(nlohmann_json REQUIRED)
find_library(DEFLATE_LIBRARY deflate REQUIRED)

capuchin_protocol(resource_types)

capuchin_layer(package
  SOURCES
    apk.cpp
    app_files.cpp
    attribute_reader.cpp
    binary_xml.cpp
    bundle.cpp
    chunk.cpp
    manifest.cpp
    manifest_parser.cpp
    mapping.cpp
    resource_entries.cpp
    resource_table.cpp
    shared_libraries.cpp
    splits.cpp
    unicode.cpp
    zip.cpp
    zip_writer.cpp
  LINKS capuchin_model capuchin_protocol_resource_types nlohmann_json::nlohmann_json ${DEFLATE_LIBRARY})
