capuchin_test(triage LINKS capuchin_triage fake_device)
