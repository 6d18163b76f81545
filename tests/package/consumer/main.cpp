int run_module(int count, char** streams);

int main(int argc, char** argv) { return run_module(argc - 1, argv + 1); }
