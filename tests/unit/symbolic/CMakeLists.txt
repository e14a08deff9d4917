capuchin_test(symbolic LINKS capuchin_symbolic test_apk)
