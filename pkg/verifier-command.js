#!/usr/bin/env node
import "./6b4a6d55ebd7/verifier-command.js";
