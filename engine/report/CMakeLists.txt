find_package(nlohmann_json REQUIRED)

capuchin_layer(report
  SOURCES
    json_reader.cpp
    json_writer.cpp
    output_folder.cpp
    plain_words.cpp
    report.cpp
    status_line.cpp
    summary.cpp
  LINKS capuchin_oracle nlohmann_json::nlohmann_json)
