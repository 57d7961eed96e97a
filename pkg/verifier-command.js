#!/usr/bin/env node
import "./6acfa9993c7e/verifier-command.js";
