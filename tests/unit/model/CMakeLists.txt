capuchin_test(model LINKS capuchin_model)
