capuchin_test(serve LINKS capuchin_serve)
