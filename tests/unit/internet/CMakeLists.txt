capuchin_test(internet LINKS capuchin_internet)
