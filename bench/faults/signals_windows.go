package faults

import "os"

func needUnix() error { return lack("it needs Unix") }

func suspend(*os.Process) error { return needUnix() }

func resume(*os.Process) error { return needUnix() }
