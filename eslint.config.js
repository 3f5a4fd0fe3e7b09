// The lint rules for all JavaScript and TypeScript. Names and types are left to tsc.
import javascript from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default defineConfig(
    { ignores: ["**/build/", "**/dist/"] },
    javascript.configs.recommended,
    typescript.configs.recommended,
    {
        rules: {
            curly: "error",
            eqeqeq: "error",
            "no-undef": "off",
            "no-var": "error",
            "prefer-const": "error",
            "max-lines": ["error", 500],
            "no-restricted-properties": [
                "error",
                ...MARKUP_SINKS.map((property) => ({
                    property,
                    message: "Build elements, so that users' text stays text.",
                })),
            ],
        },
    },
    { files: ["**/*.d.ts"], rules: { "max-lines": "off" } },
);
