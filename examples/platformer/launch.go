package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
)

// startCollided runs the program that $COLLIDED names, on a free port and with a data folder of
// its own. It is for the demo and the tests: a real game is given the URL of one that is running.
func startCollided() (url string, stop func(), err error) {
	folder, err := os.MkdirTemp("", "platformer-")
	if err != nil {
		return "", nil, err
	}
	command := exec.Command(os.Getenv("COLLIDED"), "--listen", "127.0.0.1:0", "--data", folder)
	command.Env = []string{} // none of the user's own settings
	output, err := command.StderrPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		os.RemoveAll(folder)
		return "", nil, fmt.Errorf("COLLIDED must be the path of collided: %w", err)
	}
	stop = func() {
		command.Process.Signal(os.Interrupt)
		command.Wait()
		os.RemoveAll(folder)
	}
	if url, err = announcedURL(output); err != nil {
		stop()
		return "", nil, err
	}
	go io.Copy(io.Discard, output)
	return url, stop, nil
}

func announcedURL(output io.Reader) (string, error) {
	lines := bufio.NewScanner(output)
	said := ""
	for lines.Scan() {
		var entry struct{ URL string }
		if json.Unmarshal(lines.Bytes(), &entry) == nil && entry.URL != "" {
			return entry.URL, nil
		}
		said += "\n" + lines.Text()
	}
	return "", fmt.Errorf("collided ended before it listened:%s", said)
}
