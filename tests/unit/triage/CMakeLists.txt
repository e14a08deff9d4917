capuchin_test(triage
  SOURCES
    triage_test.cpp
  LINKS capuchin_triage fake_device)
