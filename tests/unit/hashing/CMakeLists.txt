capuchin_test(hashing SOURCES hashing_test.cpp LINKS capuchin_hashing test_apk)
