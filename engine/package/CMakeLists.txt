find_library(DEFLATE_LIBRARY deflate REQUIRED)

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
  LINKS capuchin_base ${DEFLATE_LIBRARY})
