import "./05b1adc95d39/start-site.js";
