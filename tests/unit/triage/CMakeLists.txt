capuchin_test(triage
  SOURCES
    reproduce_test.cpp
    triage_test.cpp
  LINKS capuchin_triage fake_device)
