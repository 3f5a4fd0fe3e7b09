// Platformer serves a side-on game whose players move themselves, and has collided judge them.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"
)

func main() {
	address := flag.String("listen", "127.0.0.1:3000", "where to serve the game")
	referee := flag.String("collided", "", "the URL of a collided; by default $COLLIDED is started")
	flag.Parse()
	if err := run(*address, *referee); err != nil {
		log.Fatal(err)
	}
}

func run(address, referee string) error {
	running, release := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer release()
	if referee == "" {
		url, stop, err := startCollided()
		if err != nil {
			return err
		}
		defer stop()
		referee = url
	}
	world := World(referee + "/v1/worlds/platformer")
	game, err := NewGame(world, readBody("level.json"), readBody("player.json"))
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	server := &http.Server{Handler: newSite(game), ReadTimeout: 10 * time.Second}
	defer server.Close()
	go server.Serve(listener)
	fmt.Printf("Play at http://%s/ (Ctrl-C ends it)\n", listener.Addr())
	return play(running, game)
}

func play(running context.Context, game *Game) error {
	began := time.Now()
	ticker := time.NewTicker(time.Second / (1 / tickSeconds))
	defer ticker.Stop()
	for running.Err() == nil {
		<-ticker.C
		// Ctrl-C ends collided too, so a tick that fails then is no fault.
		if err := game.Step(time.Since(began).Seconds()); err != nil && running.Err() == nil {
			return err
		}
	}
	return nil
}
