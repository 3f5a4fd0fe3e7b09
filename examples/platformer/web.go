package main

import (
	"crypto/rand"
	"embed"
	"encoding/hex"
	"encoding/json"
	"io/fs"
	"net/http"
	"sync"
)

const longestReport = 4096 // bytes

//go:embed public
var files embed.FS

// readBody parses one of the JSON files that the page reads too.
func readBody(name string) Body {
	var body Body
	if err := json.Unmarshal(must(files.ReadFile("public/"+name)), &body); err != nil {
		panic(err)
	}
	return body
}

// must is for what can fail only if the program itself is broken.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// site serves the page, and takes its reports.
type site struct {
	game   *Game
	bodies sync.Map // from a player's secret key to its id
}

func newSite(game *Game) http.Handler {
	site := &site{game: game}
	routes := http.NewServeMux()
	routes.Handle("/", http.FileServer(http.FS(must(fs.Sub(files, "public")))))
	routes.HandleFunc("/join", site.join)
	routes.HandleFunc("/report", site.report)
	return routes
}

func (site *site) join(reply http.ResponseWriter, request *http.Request) {
	if request.Method != http.MethodPost {
		http.Error(reply, "join with POST", http.StatusMethodNotAllowed)
		return
	}
	secret := make([]byte, 16)
	must(rand.Read(secret))
	key, id := hex.EncodeToString(secret), site.game.Join()
	site.bodies.Store(key, id)
	json.NewEncoder(reply).Encode(map[string]string{"id": id, "key": key})
}

func (site *site) report(reply http.ResponseWriter, request *http.Request) {
	var claim Claim
	body := http.MaxBytesReader(reply, request.Body, longestReport)
	if err := json.NewDecoder(body).Decode(&claim); err != nil {
		http.Error(reply, err.Error(), http.StatusBadRequest)
		return
	}
	// Whose claim it is comes from the key, never from what the client wrote.
	key := request.URL.Query().Get("key")
	id, _ := site.bodies.Load(key)
	claim.Body, _ = id.(string)
	if !site.game.Report(claim) {
		site.bodies.Delete(key)
		http.Error(reply, "you are not in the game", http.StatusGone)
		return
	}
	json.NewEncoder(reply).Encode(site.game.Players())
}
