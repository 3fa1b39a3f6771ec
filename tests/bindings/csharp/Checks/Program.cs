NavsimTests.Checks.RunAll();
