capuchin_test(report
  SOURCES
    export_test.cpp
    json_test.cpp
    report_test.cpp
  LINKS capuchin_report)
