capuchin_test(report
  SOURCES
    json_test.cpp
    report_test.cpp
  LINKS capuchin_report)
