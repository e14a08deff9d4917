capuchin_test(report LINKS capuchin_report)
