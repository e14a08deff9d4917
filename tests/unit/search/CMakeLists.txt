capuchin_test(search LINKS capuchin_search fake_device)
