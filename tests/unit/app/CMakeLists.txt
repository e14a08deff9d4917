capuchin_test(app LINKS capuchin_app)
