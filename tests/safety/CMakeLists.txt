find_package(Threads REQUIRED)

ima2ui_test(safety agent_text_test.cpp cache_test.cpp examples.cpp soak.cpp soak_test.cpp stack_test.cpp)
target_link_libraries(ima2ui_safety_tests PRIVATE ima2ui::media ima2ui_fuzz_targets ima2ui_test_harness Threads::Threads)
