find_package(ZLIB REQUIRED)

capuchin_layer(package
  SOURCES
    apk.cpp
    attribute_reader.cpp
    binary_xml.cpp
    chunk.cpp
    manifest.cpp
    manifest_parser.cpp
    resource_table.cpp
    unicode.cpp
    zip.cpp
  LINKS capuchin_base ZLIB::ZLIB)
