package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func ask(site http.Handler, method, url, body string) *httptest.ResponseRecorder {
	reply := httptest.NewRecorder()
	site.ServeHTTP(reply, httptest.NewRequest(method, url, strings.NewReader(body)))
	return reply
}

func TestAReportMovesOnlyTheHolderOfTheKey(t *testing.T) {
	game := newGame()
	site, other := newSite(game), game.Join()
	var me struct{ ID, Key string }
	if err := json.Unmarshal(ask(site, "POST", "/join", "").Body.Bytes(), &me); err != nil {
		t.Fatal(err)
	}
	ask(site, "POST", "/report?key="+me.Key, fmt.Sprintf(`{"body": %q, "to": [70, 484]}`, other))
	if err := game.Step(tickSeconds); err != nil {
		t.Fatal(err)
	}
	players := game.Players()
	if players[me.ID].Position != (Point{70, 484}) || players[other].Position != game.start {
		t.Errorf("%+v", players)
	}
}

func TestTheSiteAnswers(t *testing.T) {
	site := newSite(newGame())
	for _, row := range []struct {
		method, url, body string
		status            int
	}{
		{"GET", "/", "", http.StatusOK},
		{"GET", "/level.json", "", http.StatusOK},
		{"GET", "/join", "", http.StatusMethodNotAllowed},
		{"POST", "/report?key=wrong", `{"to": [70, 484]}`, http.StatusGone},
		{"POST", "/report", `{"to": "there"}`, http.StatusBadRequest},
	} {
		if reply := ask(site, row.method, row.url, row.body); reply.Code != row.status {
			t.Errorf("%+v: got %d", row, reply.Code)
		}
	}
}
