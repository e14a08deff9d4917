capuchin_test(hashing LINKS capuchin_hashing test_apk)
