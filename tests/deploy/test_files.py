"""Reads the files in deploy/ with their own tools, and holds what they say against the server."""
import configparser
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import yaml

from commands import run
from harness import PROGRAM, ROOT, Server, environment
from match import play_match
from wire import run_program

DEPLOY = ROOT / "deploy"
SECRETS = {"COLLIDED_TOKEN": "a-token", "POSTGRES_PASSWORD": "a password"}


class DeployTest(unittest.TestCase):
    def setUp(self):
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def assert_are_flags(self, variables):
        """The server ignores a variable that it does not know."""
        flags = re.findall(r"^  --([a-z-]+)", run(PROGRAM, "--help"), re.MULTILINE)
        known = {"COLLIDED_" + flag.upper().replace("-", "_") for flag in flags}
        used = {name for name in variables if name.startswith("COLLIDED_")}
        self.assertTrue(used)
        self.assertEqual(used - known, set())

    def assert_router_accepts(self, configuration, variables):
        self.assertIn("${ROUTER_NODES", configuration)
        (self.scratch / "haproxy.cfg").write_text(configuration)
        run("/usr/sbin/haproxy", "-c", "-dW", "-f", self.scratch / "haproxy.cfg",
            variables=variables)


class Compose(DeployTest):
    def services(self, name):
        rendered = run("docker-compose", "-f", DEPLOY / name, "config", variables=SECRETS)
        return yaml.safe_load(rendered)["services"]

    def test_one_node_answers_to_its_service_name(self):
        variables = self.services("compose.yaml")["collided"]["environment"]
        self.assert_are_flags(variables)
        with Server(variables=variables) as server:
            play_match(self, server.client(),
                       {"Host": "collided:8080", "Authorization": "Bearer a-token"})

    def test_the_cluster_is_joined_up(self):
        services = self.services("compose.cluster.yaml")
        router, node, database = (services[name] for name in ("collided", "node", "database"))
        self.assert_are_flags(node["environment"])
        self.assertEqual(node["environment"]["COLLIDED_TOKEN"], "a-token")
        self.assertEqual(node["environment"]["PGPASSWORD"],
                         database["environment"]["POSTGRES_PASSWORD"])
        self.assertEqual(router["environment"]["ROUTER_NODES"], "node:8080")
        volume, = router["volumes"]  # a string before Compose 2
        mounted = Path(volume.split(":")[0] if isinstance(volume, str) else volume["source"])
        self.assert_router_accepts(mounted.read_text(), router["environment"])

    def test_neither_starts_without_a_token(self):
        for name in "compose.yaml", "compose.cluster.yaml":
            done = subprocess.run(["docker-compose", "-f", DEPLOY / name, "config"], text=True,
                                  env=environment({"POSTGRES_PASSWORD": "x"}), capture_output=True)
            self.assertNotEqual(done.returncode, 0)
            self.assertIn("COLLIDED_TOKEN", done.stderr)


def kustomize(folder):
    objects = yaml.safe_load_all(run("kubectl", "kustomize", folder))
    return {(each["kind"], each["metadata"]["name"]): each for each in objects}


def variables_of(container):
    return {each["name"]: each.get("value", "") for each in container["env"]}


class Kubernetes(DeployTest):
    @classmethod
    def setUpClass(cls):
        cls.objects = kustomize(DEPLOY)

    def pod(self, name):
        return self.objects["Deployment", name]["spec"]["template"]

    def test_each_service_selects_its_pods(self):
        for service, name in ("collided", "collided-router"), ("collided-nodes", "collided-node"):
            selector = self.objects["Service", service]["spec"]["selector"]
            self.assertEqual(selector, self.pod(name)["metadata"]["labels"])

    def test_the_nodes_fit_the_server(self):
        node, = self.pod("collided-node")["spec"]["containers"]
        self.assert_are_flags(variables_of(node))
        self.assertEqual(node["image"], run(PROGRAM, "--version").strip().replace(" ", ":"))
        with Server("--token", "a-token") as server:
            for probe in "startupProbe", "readinessProbe", "livenessProbe":
                self.assertEqual(server.call(f"GET {node[probe]['httpGet']['path']}").status, 200)

    def test_the_router_gets_its_configuration_and_finds_the_nodes(self):
        pod = self.pod("collided-router")["spec"]
        files = self.objects["ConfigMap", pod["volumes"][0]["configMap"]["name"]]["data"]
        nodes = variables_of(pod["containers"][0])["ROUTER_NODES"].replace("$(NAMESPACE)", "games")
        self.assertEqual(self.objects["Service", nodes.split(".")[0]]["spec"]["clusterIP"], "None")
        self.assert_router_accepts(files["haproxy.cfg"], {"ROUTER_NODES": nodes})

    def test_a_rollout_never_runs_two_routers(self):
        router = self.objects["Deployment", "collided-router"]["spec"]
        self.assertEqual((router["replicas"], router["strategy"]), (1, {"type": "Recreate"}))

    def test_a_node_that_stops_or_is_not_ready_keeps_its_address(self):
        service = self.objects["Service", "collided-nodes"]["spec"]
        self.assertTrue(service["publishNotReadyAddresses"])

    def test_the_sidecar_answers_its_probe_and_its_game(self):
        shutil.copy(DEPLOY / "kubernetes" / "sidecar.yaml", self.scratch)
        (self.scratch / "kustomization.yaml").write_text("resources: [sidecar.yaml]\n")
        pod = kustomize(self.scratch)["Deployment", "game"]["spec"]["template"]["spec"]
        sidecar, = pod["initContainers"]
        variables = variables_of(sidecar)
        self.assert_are_flags(variables)
        listen = variables["COLLIDED_LISTEN"].replace(":8080", ":0")
        with Server("--listen", listen, variables=variables) as server:
            _, *arguments = sidecar["startupProbe"]["exec"]["command"]
            run(PROGRAM, *arguments, "--listen", f"{server.host}:{server.port}")
            play_match(self, server.client(), {"Host": "localhost:8080"})


class Systemd(DeployTest):
    def setUp(self):
        """systemd-analyze wants the program to exist, so the copy names the one just built."""
        super().setUp()
        self.text = (DEPLOY / "collided.service").read_text()
        self.unit = self.scratch / "collided.service"
        self.unit.write_text(self.text.replace("ExecStart=collided", f'ExecStart="{PROGRAM}"'))

    def test_the_unit_is_valid(self):
        done = subprocess.run(["systemd-analyze", "verify", "--man=no", self.unit],
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertNotIn("collided.service", done.stderr)  # an unknown key only warns
        self.assert_are_flags(re.findall(r"COLLIDED_\w+", self.text))

    def test_it_is_started_again_until_a_late_database_is_there(self):
        unit = configparser.ConfigParser(strict=False, interpolation=None)
        unit.read_string(self.text)
        absent = f"postgres:///game?host={self.scratch}"
        exit_status, output = run_program("--store", absent)
        self.assertIn("cannot connect", output)
        final_statuses = ["0", *unit["Service"]["RestartPreventExitStatus"].split()]
        self.assertNotIn(str(exit_status), final_statuses)
        self.assertEqual(unit["Service"]["Restart"], "on-failure")
        self.assertEqual(unit["Unit"]["StartLimitIntervalSec"], "0")

    def test_its_exposure_is_at_most_1_5_out_of_10(self):
        run("systemd-analyze", "security", "--offline=true", "--threshold=15", self.unit)
