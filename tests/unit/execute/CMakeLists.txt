capuchin_test(execute LINKS capuchin_execute fake_device)
