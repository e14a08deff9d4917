capuchin_test(base LINKS capuchin_base)
