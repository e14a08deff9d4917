capuchin_test(campaign
  SOURCES
    baseline_test.cpp
    campaign_test.cpp
    declared_intents_test.cpp
    file_end_test.cpp
    rules_test.cpp
    saving_test.cpp
    subject_test.cpp
    time_bound_test.cpp
  LINKS capuchin_campaign fake_device)
