find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(yaml-cpp REQUIRED)

capuchin_layer(report
  SOURCES
    ci/coverage_files.cpp
    ci/junit.cpp
    ci/sarif.cpp
    ci/sources.cpp
    export/adb.cpp
    export/evidence.cpp
    export/maestro.cpp
    export/monkey.cpp
    export/robo.cpp
    export/script.cpp
    export/uiautomator.cpp
    html/coverage_section.cpp
    html/finding_section.cpp
    html/html.cpp
    html/map_section.cpp
    html/page.cpp
    json_reader.cpp
    json_writer.cpp
    output_folder.cpp
    plain_words.cpp
    png.cpp
    report.cpp
    status_line.cpp
    summary.cpp
    verdict_words.cpp
  LINKS capuchin_device capuchin_oracle nlohmann_json::nlohmann_json pugixml::pugixml yaml-cpp)
